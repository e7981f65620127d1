// A recording to listen to and correct, with one chosen sentence that the keys act on.
"use strict";

class Transcript {
  // With `oneStory`, only the story that `show` names is drawn, and its boundaries can't be moved.
  constructor({ oneStory = false, onReviewed = () => {}, onChoose = () => {} }) {
    Object.assign(this, { oneStory, onChoose, requests: new Requests(onReviewed), lines: [], segments: [], chosen: null, followsSound: false });
    this.top = element("div", { className: "head" });
    this.blocks = element("div", { className: "transcript", onclick: (event) => this.click(event), ondblclick: (event) => this.doubleClick(event) });
    this.tools = element("div", { className: "tools" });
    this.follower = new Follower(this.blocks);
    this.drawNow = () => this.drawSegments();
  }

  // `at` is { id, seconds }: where to go. Without it, the chosen sentence stays.
  show(recording, { at, patterns = [] }) {
    const isAnother = this.playback?.drawnFrom !== JSON.stringify(recording.playback) || recording.source !== this.recording?.source;
    const wasPlaying = this.playback?.isPlaying || this.hasPlayedToEnd();
    if (isAnother) this.startPlayback(recording);
    if (at) this.blocks.replaceChildren();
    Object.assign(this, { recording, patterns, storyId: at ? at.id : this.storyId });
    if (!at) return this.draw();
    this.drawSegments();
    const timed = at.seconds >= 0 && this.lines.findLast(({ sentence }) => sentence?.start !== null && sentence?.start <= at.seconds);
    this.choose(timed || (this.lines.find(({ segment }) => segment.story?.id === at.id) ?? this.lines[0]), "start");
    return wasPlaying && this.oneStory && this.play();
  }

  // A listener who heard one story out wants to hear the next.
  hasPlayedToEnd() {
    return this.oneStory && this.followsSound && this.playback?.player?.time >= this.lines.at(-1)?.sentence?.end;
  }

  startPlayback(recording) {
    this.close();
    this.playback = new Playback(recording, { onTime: (seconds) => this.follow(seconds), onToggle: () => this.toggle() });
    if (!this.oneStory) this.playback.drawWaveform((seconds) => this.seek(seconds));
    this.top.replaceChildren(this.playback.node);
    this.top.hidden = !recording.duration && !recording.playback.problem;
  }

  close() {
    this.playback?.player?.close();
    this.playback = null;
  }

  draw() {
    whenIdle(this.drawNow);
  }

  drawSegments() {
    if (!this.playback) return;
    this.requests.recording = this.recording;
    this.all = segmentsNow(this.recording);
    this.segments = this.all.filter(({ story }) => !this.oneStory || story?.id === this.storyId);
    redraw(this.blocks, this.segments, (segment) => segmentBlock(segment, this));
    this.lines = this.segments.flatMap((segment, index) => {
      const block = this.blocks.children[index];
      const own = [...block.querySelectorAll(".line")].map((node, number) => ({ node, number, sentence: segment.sentences[number] }));
      return (own.length ? own : [{ node: block, number: 0 }]).map((line) => ({ ...line, segment, block, place: (line.sentence ?? segment).place }));
    });
    this.follower.clear();
    for (const { sentence, node } of this.lines) if (sentence) this.follower.add(sentence.start, sentence.end, node.querySelector(".sentence"));
    this.mark(this.lines.find(({ place }) => place === this.chosen?.place) ?? this.lines[0]);
  }

  drawTimeline() {
    const open = (segment) => {
      const line = this.lines.find((own) => own.segment === segment);
      return line ? this.choose(line, "start") : go(address("/programme", { source: this.recording.source, t: segment.sentences[0].start }));
    };
    const timed = this.all.filter(({ sentences }) => sentences.length && sentences[0].start !== null).map((segment) => ({
      start: segment.sentences[0].start, end: segment.sentences.at(-1).end, kind: segment.kind, text: nameOf(segment),
      topic: segment.story?.topic, chosen: segment === this.chosen?.segment, onclick: () => open(segment),
    }));
    this.playback.timeline.draw(timed);
    for (const node of this.playback.timeline.segments.children) node.tabIndex = -1;
  }

  mark(line) {
    const isInAnother = line?.segment !== this.chosen?.segment;
    for (const node of this.blocks.querySelectorAll(".chosen")) node.classList.remove("chosen");
    for (const node of line ? [line.node, line.block] : []) node.classList.add("chosen");
    this.chosen = line;
    if (isInAnother) this.drawTimeline();
    const tools = sentenceTools(this);
    const press = (name) => sentenceTools(this).find((tool) => tool.name === name).run();
    redraw(this.tools, tools, ({ name, keys, isPossible }) => keyedButton(name, keys[0], () => press(name), { disabled: !isPossible }));
    this.onChoose(line);
  }

  // `block` is "start" to bring the story's title into view too.
  choose(line, block = "nearest") {
    if (!line) return;
    this.mark(line);
    this.follower.hold();
    if (block === "start") this.blocks.scrollTop = line.block.offsetTop - 4;
    line.node.scrollIntoView({ block: "nearest" });
    const start = line.sentence?.start ?? null;
    if (start === null) return;
    if (!this.playback.player) this.playback.showTime(start);
    else if (this.playback.isPlaying) this.play(start);
    else this.playback.player.seek(start);
  }

  step(by) {
    this.choose(this.lines[this.lines.indexOf(this.chosen) + by]);
  }

  stepSegment(by) {
    const next = this.segments[this.segments.indexOf(this.chosen?.segment) + by];
    this.choose(this.lines.find(({ segment }) => segment === next), "start");
  }

  // A click plays only that sentence, so that it is still the chosen one when a button is pressed.
  click({ target }) {
    const line = this.lines.find(({ node }) => node.contains(target));
    if (target.closest("form") || !getSelection().isCollapsed) return;
    if (!line) {
      const first = this.lines.find(({ block }) => block.contains(target));
      if (first && first.block !== this.chosen?.block) this.mark(first);
      return;
    }
    this.mark(line);
    this.followsSound = false;
    if (line.sentence?.start >= 0) this.playback.player?.play(line.sentence.start, line.sentence.end);
  }

  doubleClick({ target }) {
    if (!target.closest(".sentence")) return;
    this.mark(this.lines.find(({ node }) => node.contains(target)));
    this.mend();
  }

  mend() {
    this.playback.player?.pause();
    this.chosen.node.mend();
  }

  play(seconds = null) {
    const { player } = this.playback;
    if (!player || !this.lines.length) return;
    const [start, end] = [this.lines[0].sentence.start, this.lines.at(-1).sentence.end];
    const isOutside = this.oneStory && !(start <= player.time + 0.05 && player.time < end);
    this.followsSound = true;
    player.play(seconds ?? (isOutside ? start : null), this.oneStory ? end : null);
  }

  toggle() {
    this.follower.release();
    if (this.playback.isPlaying) this.playback.player.pause();
    else this.play();
  }

  seek(seconds) {
    const within = Math.max(0, Math.min(seconds, this.recording.duration));
    this.follower.release();
    this.followsSound = true;
    if (this.playback.isPlaying) this.play(within);
    else this.playback.player?.seek(within);
  }

  follow(seconds) {
    const before = this.follower.spoken;
    this.follower.follow(seconds);
    if (!this.followsSound || openEditor || isPointerDown || byId("dialog").open || this.follower.spoken === before) return;
    this.mark(this.lines.find(({ node }) => node.contains(this.follower.spoken)));
  }
}

// Gives the recording with the time of asking, by which later changes are laid over it.
async function loadRecording(source, id) {
  const askedAt = performance.now();
  return { ...await ask("programme", { source, id }), askedAt };
}
