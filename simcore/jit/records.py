"""Records: the flat, named memory that kernels work in.

A class lists the fields, the type checker reads it as any other class, and its instances are NumPy records.
"""

import inspect
from dataclasses import dataclass
from typing import Any, ClassVar, Self, cast

import numpy as np
from numpy.typing import DTypeLike, NDArray

Array = NDArray[Any]
CACHE_LINE = 64


@dataclass(frozen=True)
class _Stored:
    dtype: DTypeLike
    shape: tuple[int, ...]


def stored(kind: "DTypeLike | type[Record]", *shape: int) -> Any:
    """Declares a field's storage: an array of this shape, or one number of a type other than the usual."""
    return _Stored(kind.dtype if _is_record(kind) else kind, shape)  # type: ignore[union-attr]


def gap_after(record: "type[Record]") -> Any:
    """Declares a subclass's first field as padding, so that what follows starts on a line of the cache."""
    return stored(np.uint8, CACHE_LINE - record.dtype.itemsize % CACHE_LINE)


def _is_record(kind: object) -> bool:
    return isinstance(kind, type) and issubclass(kind, Record)


class Record:
    """Fields are annotated `int`, `float` or with another record, or declared by `stored`."""

    dtype: ClassVar[np.dtype[Any]]
    _whole: ClassVar[DTypeLike] = np.int64
    _real: ClassVar[DTypeLike] = np.float64

    def __init_subclass__(cls) -> None:
        fields = []
        for ancestor in reversed(cls.__mro__[:-2]):
            for name, kind in inspect.get_annotations(ancestor).items():
                if hasattr(np.record, name):
                    raise TypeError(f"{cls.__name__}.{name} would be hidden by NumPy's own {name}")
                declared = vars(ancestor).get(name)
                if not isinstance(declared, _Stored):
                    declared = stored(kind if _is_record(kind) else {int: cls._whole, float: cls._real}[kind])
                fields.append((name, declared.dtype, declared.shape))
        cls.dtype = np.dtype((np.record, np.dtype(fields, align=True)))

    @classmethod
    def new(cls) -> Self:
        """One record of zeros."""
        return cast(Self, cls.array(1)[0])

    @classmethod
    def array(cls, length: int) -> Array:
        """So many records of zeros."""
        return np.zeros(length, cls.dtype)

    @classmethod
    def offset(cls, *path: str | int) -> int:
        """In bytes, of the part to which these fields and indices lead."""
        layout, offset = cast(Any, cls.dtype), 0
        for step in path:
            if isinstance(step, str):
                layout, start = layout.fields[step]
            else:
                layout = np.dtype((layout.base, layout.shape[1:]))
                start = step * layout.itemsize
            offset += start
        return offset


class Row(Record):
    """What a kernel reports of one game. Every field is a 32-bit integer, or an array of them, below `2**20`."""

    _whole = np.int32

    @classmethod
    def column(cls, field: str, *index: int) -> int:
        """Where a field, or one entry of it, lies when the row is read as plain integers."""
        return cls.offset(field, *index) // 4
