"""What the public functions take, for type checkers and for `help`. Text is read as the command reads it."""

import os
from collections.abc import Iterable, Mapping

Count = int | float | str  # 20_000, 1e6 or "50k"
Fraction = float | str  # 0.005 or "0.5%"
Numbers = int | str | Iterable[int]  # 5, "3-9", range(3, 10) or [3, 5, 8]
Length = float | str | tuple[float, float]  # 12, "10-14" or (10, 14)
Texts = str | Iterable[str]
File = str | os.PathLike[str]
Files = File | Iterable[File]
Changes = Mapping[str, int | str]  # {"meat_points": 4, "brook.starts_ready": True}
Change = Mapping[str, int | str | Iterable[int | str]]  # one setting may have several values
