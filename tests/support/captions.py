"""Subtitle files for the tests."""


def _clock(seconds):
    return f"{int(seconds // 3600)}:{int(seconds // 60 % 60):02}:{seconds % 60:06.3f}"


def srt(texts, pause=0, seconds=2):
    """An empty text makes a pause as long as a caption."""
    starts = [number * (seconds + pause) for number in range(len(texts))]
    return "".join(
        f"{number}\n"
        + f"0{_clock(start)} --> 0{_clock(start + seconds)}".replace(".", ",")
        + f"\n{text}\n\n"
        for number, (start, text) in enumerate(zip(starts, texts, strict=True), 1)
    )


def ass(events, name=""):
    return "[Script Info]\nScriptType: v4.00+\n\n[Events]\n" + "".join(
        f"Dialogue: 0,{_clock(start)[:-1]},{_clock(end)[:-1]},Default,{name},0,0,0,,{text}\n"
        for start, end, text in events
    )
