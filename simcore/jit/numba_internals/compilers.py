"""Numba's compiler, without the work that our kernels do not need. That leaves a fraction of the time."""

import contextlib
import copy
import functools
import gc
import sys
from collections.abc import Iterator
from typing import Any

import llvmlite.binding as llvm
from numba import _dynfunc, types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler, DefaultPassBuilder

from simcore.jit.numba_internals.own_types import with_our_records
from simcore.jit.progress import compiling, note_compiled

# No reference counts (and so no allocation), no test for division by zero, and no entry from C.
OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class KernelCompiler(Compiler):
    """Compiles a kernel for our type of record, and files it under Numba's, which is what a call looks up."""

    def compile_extra(self, func: Any) -> Any:
        given = tuple(self.state.args)
        self.state.args = tuple(map(with_our_records, given))
        self.state.library = _KernelLibrary(self.state.targetctx.codegen(), func.__qualname__)
        self.state.library.enable_object_caching()
        with _set_to_compile(), compiling(func):
            compiled = super().compile_extra(func)
        return compiled._replace(signature=compiled.signature.replace(args=given))


class _KernelLibrary(JITCodeLibrary):
    def _optimize_final_module(self) -> None:
        """Once, where Numba first has a go for its reference counts. The optimiser may reshape any piece at will."""
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr:
                function.linkage = "internal"
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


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
            note_compiled(func)
        return _PIECES[key]._replace(metadata={})

    def define_pipelines(self) -> list[Any]:
        pipeline = DefaultPassBuilder.define_nopython_pipeline(self.state)
        pipeline.passes = [each for each in dict(pipeline.passes).items() if each[0].name() in _PASSES]
        pipeline.finalize()
        return [pipeline]

    def _compile_piece(self, func: Any) -> Any:
        context = self.state.targetctx
        self.state.library = library = _PieceLibrary(context.codegen(), func.__qualname__)
        self.state.flags.no_compile = True
        self.state.typingctx = _remembering(self.state.typingctx)
        piece = super().compile_extra(func)
        # Numba knows a compiled function by its entry from Python. A piece has none, so this one leads nowhere.
        entry = _dynfunc.make_function(piece.fndesc.lookup_module(), func.__name__, "", 0, piece.environment, library)
        context.insert_user_function(entry, piece.fndesc, [library])
        return piece._replace(entry_point=entry)


# Numba's other passes are for closures, array expressions, exceptions and reference counts, none of which a piece has.
_PASSES = {
    *("translate_bytecode", "fixup_args", "rewrite_semantic_constants", "dead_branch_prune", "generic_rewrites"),
    *("reconstruct_ssa", "nopython_type_inference", "strip_phis", "annotate_types", "native_lowering"),
    "nopython_backend",
}


@functools.cache
def _remembering(typing: Any) -> Any:
    """A typing context that works out the type of each kind of call once, and not for each `+` in each piece."""
    ours, found = copy.copy(typing), {}

    def resolve(function: Any, given: Any, keywords: Any) -> Any:
        key = function, tuple(given), tuple(dict(keywords).items())
        if key not in found:
            found[key] = typing.resolve_function_type(function, given, keywords)
        return found[key]

    ours.resolve_function_type = resolve
    return ours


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
