"""Published weights: fetched from the model hub, converted once, and opened in ONNX Runtime."""

from pretrained.errors import DownloadError, WeightsError

__all__ = ["DownloadError", "WeightsError"]
