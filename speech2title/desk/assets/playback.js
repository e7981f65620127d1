// A recording's picture, timeline, waveform and play button.
"use strict";

const SPEEDS = [1, 1.25, 1.5, 2, 0.75];
const SVG = "http://www.w3.org/2000/svg";
let speed = SPEEDS[0];

class Playback {
  constructor({ playback, duration }, { onTime, onToggle }) {
    Object.assign(this, { duration, onTime, drawnFrom: JSON.stringify(playback), waveformUrl: playback.waveform });
    this.timeline = new Timeline(duration);
    this.problem = element("p", { className: "warning", hidden: !playback.problem }, playback.problem && translated(playback.problem));
    this.toggle = keyedButton("play", "Space", onToggle);
    this.clock = element("time");
    this.speed = button(`${speed}×`, () => this.nextSpeed(), { title: label("speed") });
    const listeners = { onTime: (seconds) => this.follow(seconds), onProblem: (problem) => this.showProblem(problem) };
    this.player = playback.sources.length ? new Player(playback.sources, listeners) : null;
    this.player?.setRate(speed);
    const controls = this.player && element("div", { className: "controls" }, this.toggle, this.speed, this.clock);
    this.node = element("div", { className: "playback" }, this.player?.node, element("div", {}, this.timeline.node, controls, this.problem));
    this.showTime(0);
  }

  get isPlaying() {
    return Boolean(this.player?.playing);
  }

  showProblem(problem) {
    Object.assign(this.problem, { hidden: !problem, textContent: problem ? label(problem) : "" });
  }

  showTime(seconds) {
    this.timeline.follow(seconds);
    this.clock.textContent = `${clock(seconds)} / ${clock(this.duration)}`;
    this.toggle.firstChild.data = label(this.isPlaying ? "pause" : "play");
  }

  follow(seconds) {
    this.showTime(seconds);
    this.onTime(seconds);
  }

  nextSpeed() {
    speed = SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length];
    this.speed.textContent = `${speed}×`;
    this.player?.setRate(speed);
  }

  // The desk works without it, so a failure only leaves the strip empty.
  async drawWaveform(onClick) {
    if (!this.waveformUrl) return;
    const [picture, path] = ["svg", "path"].map((name) => document.createElementNS(SVG, name));
    const strip = element("div", { className: "waveform" }, picture);
    strip.onclick = ({ clientX }) => onClick(((clientX - strip.getBoundingClientRect().left) / strip.clientWidth) * this.duration);
    this.timeline.segments.after(strip);
    const bytes = await fetch(this.waveformUrl).then((response) => response.ok && response.arrayBuffer()).catch(() => null);
    if (!bytes) return;
    const levels = [...new Uint8Array(bytes)];
    const edge = (sign) => levels.map((level, index) => `${index},${sign * (level + 2)}`);
    path.setAttribute("d", `M${[...edge(1), ...edge(-1).reverse()].join("L")}Z`);
    picture.setAttribute("viewBox", `0 -270 ${levels.length - 1} 540`);
    picture.setAttribute("preserveAspectRatio", "none");
    picture.append(path);
  }
}
