"""Open an ONNX graph, which several workers may use at once."""

from pathlib import Path

import onnxruntime
from onnxruntime.capi.onnxruntime_pybind11_state import (
    Fail,
    InvalidArgument,
    InvalidGraph,
    InvalidProtobuf,
    NoSuchFile,
)

from pretrained.errors import WeightsError

onnxruntime.disable_telemetry_events()  # for a program that imported it before it imported us


def open_graph(
    path: Path, threads: int = 1, *, keeps_memory: bool = True
) -> onnxruntime.InferenceSession:
    """Graphs that take turns need not each keep their working memory between calls."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.force_spinning_stop", "1")  # idle between calls
    options.log_severity_level = 4
    options.enable_mem_pattern = False  # it would keep a plan for every length of input
    options.enable_cpu_mem_arena = keeps_memory
    try:
        return onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
    except (Fail, InvalidArgument, InvalidGraph, InvalidProtobuf, NoSuchFile) as error:
        raise WeightsError(f"{path}: is damaged; delete its folder and fetch it again") from error
