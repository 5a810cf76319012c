"""Compiling the pieces of a kernel only as far as the kernel needs them.

Numba would optimise each piece together with all that it calls, and turn it into machine code that nobody runs. So a
piece that lies ten calls deep would be compiled ten times. Here it stays LLVM's text until a kernel takes it in.
"""

from typing import Any

import llvmlite.binding as llvm
from numba import _dynfunc
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

_PIECES: dict[tuple[Any, ...], Any] = {}


class _PieceLibrary(JITCodeLibrary):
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
            whole, libraries = self._final_module.clone(), [self]
            for library in libraries:
                if isinstance(library, _PieceLibrary):
                    libraries += [each for each in dict.fromkeys(library._linking_libraries) if each not in libraries]
            for piece in (each for each in libraries[1:] if isinstance(each, _PieceLibrary)):
                whole.link_in(piece._final_module, preserve=True)
            # Numba's own come last, since the linker drops those that nothing calls yet.
            for library in (each for each in libraries if not isinstance(each, _PieceLibrary)):
                whole.link_in(library._get_module_for_linking(), preserve=True)
            for function in whole.functions:
                if not function.is_declaration and function.linkage == llvm.Linkage.external:
                    function.linkage = "linkonce_odr"
            self._shared_module = whole
        return self._shared_module


class PieceCompiler(Compiler):
    def compile_extra(self, func: Any) -> Any:
        """Numba asks again for each kind of caller."""
        key = func, tuple(self.state.args)
        if key not in _PIECES:
            _PIECES[key] = self._compile_piece(func)
        return _PIECES[key]._replace(metadata={})

    def _compile_piece(self, func: Any) -> Any:
        context = self.state.targetctx
        self.state.library = library = _PieceLibrary(context.codegen(), func.__qualname__)
        self.state.flags.no_compile = True
        piece = super().compile_extra(func)
        # Numba knows a compiled function by its entry from Python. A piece has none, so this one leads nowhere.
        entry = _dynfunc.make_function(piece.fndesc.lookup_module(), func.__name__, "", 0, piece.environment, library)
        context.insert_user_function(entry, piece.fndesc, [library])
        return piece._replace(entry_point=entry)
