"""A caller's array as the 16 kHz mono floats that recognition takes."""

import math
from numbers import Real
from typing import TYPE_CHECKING

from speech2title.errors import InputError, UsageError

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike

_WHISPER_RATE = 16_000
_RATES = range(4000, 768_001)
_MOST_CHANNELS = 8


def prepare_samples(samples: "ArrayLike", sample_rate: int) -> "np.ndarray":
    import numpy as np

    if not isinstance(sample_rate, Real) or not _RATES.start <= sample_rate < _RATES.stop:
        raise UsageError(f"sample_rate is {sample_rate!r}; give it in hertz, such as 16000")
    array = np.asarray(samples)
    if array.dtype.kind not in "fiu" or array.ndim not in (1, 2) or not array.size:
        raise InputError("audio: not an array of samples; pass numbers in one or two dimensions")
    if not np.isfinite(array).all():
        raise InputError("audio: some samples are NaN or infinite; replace them with 0")
    mono = _mono(_scaled(array))
    rate = int(sample_rate)
    if rate == _WHISPER_RATE:
        return mono
    from scipy.signal import resample_poly

    common = math.gcd(_WHISPER_RATE, rate)
    return resample_poly(mono, _WHISPER_RATE // common, rate // common).astype("f4")


def _scaled(array: "np.ndarray") -> "np.ndarray":
    scaled = array.astype("f4")
    if array.dtype.kind == "u":  # silence is the middle of the range
        scaled -= 2.0 ** (8 * array.dtype.itemsize - 1)
    peak = float(abs(scaled).max())
    if array.dtype.kind != "f" and array.dtype.itemsize <= 2:
        return scaled / 2.0 ** (8 * array.dtype.itemsize - 1)
    # Wide integers, and floats cast from integers, don't tell how many bits they use.
    return scaled / peak if peak > 1 else scaled


def _mono(array: "np.ndarray") -> "np.ndarray":
    from asr.sound.mixing import mix_down

    if array.ndim == 1:
        return array
    channels = array if array.shape[0] <= array.shape[1] else array.T
    if len(channels) > _MOST_CHANNELS:
        raise InputError(f"audio: has shape {array.shape}; pass one recording of 1 to 8 channels")
    return mix_down(channels)
