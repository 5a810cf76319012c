"""All that leans on Numba's private parts, and so the one module to mend if a new Numba changes them.

It subclasses and registers types of its own, and replaces nothing: other code in the process has the Numba that it
would have had without us. Each part is here for speed:

- `KernelCompiler` and `_RecordType` make a call from Python cheap, and cached kernels safe to load side by side;
- `PieceCompiler` more than halves the time to compile;
- `use_cache` loads a kernel without importing the rest of the compiler;
- `declare_loop` makes a `for` over the bits of a word as quick as a `while`.
"""

import contextlib
import functools
import gc
import pickle
import sys
import zlib
from collections.abc import Callable, Iterator
from typing import Any

import llvmlite.binding as llvm
from llvmlite import ir
from numba import _dynfunc, types
from numba.core import cgutils, config, serialize
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, CompileResult, DefaultPassBuilder
from numba.core.imputils import RefType, iternext_impl
from numba.core.typed_passes import NopythonRewrites
from numba.core.untyped_passes import InlineClosureLikes
from numba.extending import NativeValue, lower_builtin, models, register_model, unbox

from simcore.jit.cache import KernelCache

# No reference counts (and so no allocation), no test for division by zero, and no entry from C.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class _RecordType(types.Record):
    """The type that a record has inside our kernels."""

    @property
    def mangling_args(self) -> tuple[str, tuple[int]]:
        """Its part in the linker's name for a function that takes it: a checksum of its layout.

        Numba's own records give their serial number in the process. Two kernels cached by two processes could then
        have one name for different code, and the linker would keep only one.
        """
        return "Layout", (zlib.crc32(self.name.encode()),)

    def __repr__(self) -> str:
        """Numba's own spells out every field anew, and each pass over each piece asks for it."""
        return f"Record({', '.join(list(self.fields)[:3])}, ...)"


register_model(_RecordType)(models.RecordModel)
_NAMED_BY_SERIAL_NUMBER = "6RecordI"  # how one of Numba's own records shows in a linker's name


@unbox(_RecordType)
def _unbox_record(kind: Any, record: Any, caller: Any) -> Any:
    """Takes a record's address. Numba would have NumPy describe every field, which takes hundreds of games' time."""
    api, builder = caller.pyapi, caller.builder
    buffer, plain_bytes = api.alloca_buffer(), ir.IntType(32)(0)
    signature = ir.FunctionType(plain_bytes.type, [api.pyobj, buffer.type, plain_bytes.type])
    get_buffer = cgutils.get_or_insert_function(builder.module, signature, "PyObject_GetBuffer")
    status = builder.call(get_buffer, [record, buffer, plain_bytes])
    data = builder.load(builder.bitcast(buffer, api.voidptr.as_pointer()))
    address = builder.bitcast(data, caller.context.get_value_type(kind))
    return NativeValue(address, cgutils.is_not_null(builder, status), lambda: api.release_buffer(buffer))


@functools.cache
def _with_our_records(kind: Any) -> Any:
    """The same Numba type, with a `_RecordType` for each record in it, however deep."""
    if isinstance(kind, types.Record):
        fields = [(name, {"type": _with_our_records(each), "offset": kind.offset(name)}) for name, each in kind.members]
        return _RecordType(fields, kind.size, kind.aligned)
    if isinstance(kind, types.NestedArray):
        return types.NestedArray(_with_our_records(kind.dtype), kind.shape)
    if isinstance(kind, types.Array):
        return kind.copy(dtype=_with_our_records(kind.dtype))
    return kind


class KernelCompiler(Compiler):
    """Compiles a kernel for our type of record, and files it under Numba's, which is what a call looks up."""

    def compile_extra(self, func: Any) -> Any:
        given = tuple(self.state.args)
        self.state.args = tuple(map(_with_our_records, given))
        with _set_to_compile():
            compiled = super().compile_extra(func)
        return compiled._replace(signature=compiled.signature.replace(args=given))


@contextlib.contextmanager
def _set_to_compile() -> Iterator[None]:
    """Most of what the compiler makes is kept to the end, so searching it for garbage is a tenth of the time wasted.

    It goes some fifty calls deeper for each piece that calls another, and a whole game has twenty such levels.
    """
    threshold, depth = gc.get_threshold(), sys.getrecursionlimit()
    gc.set_threshold(20_000, 100, 100)
    sys.setrecursionlimit(depth + 2000)
    try:
        yield
    finally:
        gc.set_threshold(*threshold)
        sys.setrecursionlimit(depth)


class PieceCompiler(Compiler):
    """Compiles a piece (a function that only kernels call) no further than LLVM's intermediate code.

    Numba would optimise each piece together with all that it calls, and turn it into machine code that nobody runs. So
    a piece that lies ten calls deep would be compiled ten times.
    """

    def compile_extra(self, func: Any) -> Any:
        self.state.args = tuple(map(_widened, self.state.args))
        key = func, self.state.args
        if key not in _PIECES:  # Numba asks again for each kind of caller
            _PIECES[key] = self._compile_piece(func)
        return _PIECES[key]._replace(metadata={})

    def define_pipelines(self) -> list[Any]:
        """Without the two slow passes for closures and array expressions, neither of which a piece has."""
        pipeline = DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [each for each in pipeline.passes if each[0] not in (InlineClosureLikes, NopythonRewrites)]
        pipeline.finalize()
        return [pipeline]

    def _compile_piece(self, func: Any) -> Any:
        context = self.state.targetctx
        self.state.library = library = _PieceLibrary(context.codegen(), func.__qualname__)
        self.state.flags.no_compile = True
        piece = super().compile_extra(func)
        # Numba knows a compiled function by its entry from Python. A piece has none, so this one leads nowhere.
        entry = _dynfunc.make_function(piece.fndesc.lookup_module(), func.__name__, "", 0, piece.environment, library)
        context.insert_user_function(entry, piece.fndesc, [library])
        return piece._replace(entry_point=entry)


def _widened(kind: Any) -> Any:
    """A narrow field is passed as a word, so that it costs no further copy of the piece."""
    return types.int64 if kind in (types.int8, types.int16, types.int32) else kind


_PIECES: dict[tuple[Any, ...], Any] = {}


class _PieceLibrary(JITCodeLibrary):
    """Holds a piece's intermediate code until a kernel links it in."""

    def _optimize_functions(self, ll_module: Any) -> None:
        """Tidies only. Loops are best unrolled once it is known how large their bodies are."""
        ll_module.data_layout = self._codegen._data_layout
        passes = llvm.create_new_module_pass_manager()
        passes.add_sroa_pass()
        passes.add_simplify_cfg_pass()
        passes.run(ll_module, self._codegen._pass_builder())

    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        """This piece and all that it calls, each once. Only what is not itself a piece asks for it."""
        if self._shared_module is None:
            libraries = [self]
            for library in libraries:
                if isinstance(library, _PieceLibrary):
                    libraries += [each for each in dict.fromkeys(library._linking_libraries) if each not in libraries]
            whole = _linked([each._final_module for each in libraries if isinstance(each, _PieceLibrary)])
            # Numba's own come last, since the linker drops those that nothing calls yet.
            for library in (each for each in libraries if not isinstance(each, _PieceLibrary)):
                whole.link_in(library._get_module_for_linking(), preserve=True)
            for function in whole.functions:
                if not function.is_declaration and function.linkage == llvm.Linkage.external:
                    function.linkage = "linkonce_odr"
            self._shared_module = whole
        return self._shared_module


def _linked(modules: list[Any]) -> Any:
    """By halves, since the linker looks over all that it has so far each time."""
    if len(modules) == 1:
        return modules[0].clone()
    whole = _linked(modules[: len(modules) // 2])
    whole.link_in(_linked(modules[len(modules) // 2 :]))
    return whole


def use_cache(dispatcher: Any, cache: KernelCache) -> None:
    """Has one jitted function keep its machine code in `cache`."""
    dispatcher._cache = _DispatcherCache(cache)


class _DispatcherCache:
    """Answers the calls that a dispatcher makes on Numba's own cache."""

    cache_path = None

    def __init__(self, cache: KernelCache) -> None:
        self._cache = cache

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Without `context.refresh()`: that imports all of the compiler, and a kernel calls on none of it."""
        code = self._cache.load(_compiled_for(signature, context.codegen()))
        return None if code is None else CompileResult._rebuild(context, *pickle.loads(code))

    def save_overload(self, signature: Any, compiled: Any) -> None:
        name, library = self._cache.name, compiled.library
        if library.has_dynamic_globals:
            raise TypeError(f"{name} holds an address of this process, so it cannot be cached")
        if any(_NAMED_BY_SERIAL_NUMBER in function.name for function in library.get_defined_functions()):
            raise TypeError(f"{name} takes a record from a tuple or a global, so it cannot be cached")
        self._cache.save(_compiled_for(signature, compiled.codegen), serialize.dumps(compiled._reduce()))


def _compiled_for(signature: Any, codegen: Any) -> str:
    """The flags, the processor and the types of the arguments."""
    flags = config.BOUNDSCHECK, config.OPT, config.DEBUGINFO_DEFAULT, config.LOOP_VECTORIZE, config.SLP_VECTORIZE
    return repr((flags, codegen.magic_tuple(), [str(argument) for argument in signature]))


def declare_loop(function: Callable[[int], Any], emit: Callable[[Any, Any], tuple[Any, Any]]) -> Any:
    """Compiles a call of `function` to an iterator, as `jit.word_loop` describes. Gives the iterator's Numba type."""
    loop_class = type(f"Loop_{function.__name__}", (types.SimpleIteratorType,), {})
    loop = loop_class(function.__name__, types.int64)
    register_model(loop_class)(lambda manager, _: models.PrimitiveModel(manager, loop, ir.IntType(64).as_pointer()))

    def begin(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return cgutils.alloca_once_value(builder, arguments[0])

    def advance(context: Any, builder: Any, signature: Any, arguments: Any, result: Any) -> None:
        word = builder.load(arguments[0])
        item, rest = emit(builder, word)
        result.set_valid(cgutils.is_not_null(builder, word))
        result.yield_(item)
        builder.store(rest, arguments[0])

    lower_builtin(function, types.int64)(begin)
    lower_builtin("iternext", loop_class)(iternext_impl(RefType.UNTRACKED)(advance))
    return loop
