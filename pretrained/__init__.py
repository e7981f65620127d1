"""Published weights: fetched from the model hub, converted once, and opened in ONNX Runtime."""

import os

from pretrained.errors import DownloadError, WeightsError

# Both libraries report on their use unless they are told not to before they are imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")

__all__ = ["DownloadError", "WeightsError"]
