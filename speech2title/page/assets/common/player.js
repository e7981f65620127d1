// Plays one recording from the first of its sources that works.
"use strict";

// A source is { url, picture }, with `converted` if the server makes it as it is read, and
// `fromTime` if it can't seek and must be asked for again from each new time.
class Player {
  // onProblem hears "unplayable", "noSound" or "noPicture", and null when there is none.
  constructor(sources, { onTime, onProblem, controls = false }) {
    Object.assign(this, { sources, onTime, onProblem, controls, rate: 1, until: null });
    this.node = element("div", { className: "player" });
    this.load(0, 0, false);
  }

  get time() {
    return this.media.readyState ? this.offset + this.media.currentTime : this.loadedAt;
  }

  load(number, seconds, playing) {
    this.close();
    const source = this.sources[number];
    const media = element(source.picture ? "video" : "audio", { controls: this.controls, preload: "metadata" });
    Object.assign(this, { number, media, playing, loadedAt: seconds, offset: source.fromTime ? seconds : 0 });
    const own = (listener) => () => media === this.media && listener();
    media.onerror = own(() => this.tryNext("unplayable"));
    media.onloadedmetadata = own(() => source.picture && !media.videoWidth && this.lacks("noPicture"));
    media.ontimeupdate = own(() => this.advanced());
    media.onplay = media.onpause = own(() => {
      if (!media.error) this.playing = !media.paused;
      this.onTime(this.time);
    });
    media.src = source.fromTime ? `${source.url}&start=${seconds}` : source.url;
    media.defaultPlaybackRate = media.playbackRate = this.rate;
    if (seconds > this.offset) media.currentTime = seconds;
    this.node.replaceChildren(media);
    this.onProblem(this.sources[0].picture && !source.picture ? "noPicture" : null);
    if (playing) this.play();
  }

  tryNext(problem) {
    if (this.number + 1 < this.sources.length) return this.load(this.number + 1, this.time, this.playing);
    this.playing = false;
    this.node.replaceChildren();
    this.onTime(this.time);
    return this.onProblem(problem);
  }

  // A browser that knows only one of a file's two codecs plays half of it, and reports no error.
  lacks(problem) {
    if (this.sources[this.number + 1]?.converted) this.tryNext(problem);
    else this.onProblem(problem);
  }

  advanced() {
    const { media } = this;
    const isShowing = !media.paused && !media.seeking && media.getVideoPlaybackQuality?.().totalVideoFrames > 10;
    if (isShowing && (media.mozHasAudio === false || media.webkitAudioDecodedByteCount === 0)) this.lacks("noSound");
    if (this.until !== null && this.time >= this.until) this.pause();
    this.onTime(this.time);
  }

  seek(seconds) {
    this.until = null;
    if (this.media.error) this.load(0, seconds, false); // the disk or the server may be back
    else if (this.sources[this.number].fromTime) this.load(this.number, seconds, this.playing);
    else this.media.currentTime = this.loadedAt = seconds;
    this.onTime(seconds);
  }

  // From `seconds` if given, and only as far as `until` if that is.
  play(seconds = null, until = null) {
    if (seconds !== null || this.media.error) this.seek(seconds ?? this.time);
    if (until !== null) this.until = until;
    this.playing = true;
    this.media.play().catch((error) => {
      if (error.name === "NotAllowedError") this.playing = false; // other failures reach onerror
    });
  }

  pause() {
    this.playing = false;
    this.until = null;
    this.media.pause();
  }

  setRate(rate) {
    this.rate = this.media.defaultPlaybackRate = this.media.playbackRate = rate;
  }

  // Also ends the download, and with it the server's conversion.
  close() {
    if (!this.media) return;
    this.media.onerror = this.media.ontimeupdate = this.media.onpause = null;
    this.media.removeAttribute("src");
    this.media.load();
  }
}
