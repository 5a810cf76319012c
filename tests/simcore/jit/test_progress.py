"""How far the compiling has got."""

import numba
import pytest

from simcore import waits
from simcore.jit.decorators import inlined, kernel


@inlined
def _doubled(tokens):
    return 2 * tokens


@inlined
def _with_one_more(tokens):
    return _doubled(tokens) + 1


@pytest.mark.skipif(numba.config.DISABLE_JIT, reason="nothing is compiled")
def test_each_piece_moves_it_on_and_the_kernel_ends_it(tmp_path, monkeypatch):
    monkeypatch.setenv("GRANDLINE_CACHE", str(tmp_path))
    shares = []
    with waits.shown_by(lambda done, total, *_: shares.append(done / total)):
        assert kernel(lambda tokens: _with_one_more(tokens))(3) == 7
    assert len(shares) == 3
    assert 0 < shares[0] < shares[1] < shares[2] == 1
