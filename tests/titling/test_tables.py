import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import csr_matrix

from textproc.term_weights import heaviest
from titling.papers.associations import pack_table, unpack_table, weighted_rows

tables = arrays(
    np.float32,
    st.tuples(st.integers(1, 6), st.integers(1, 6)),
    elements=st.just(0) | st.floats(0.125, 64, width=32),
)


@given(tables)
def test_a_stored_table_comes_back_within_five_percent(dense):
    np.testing.assert_allclose(
        unpack_table(pack_table(csr_matrix(dense))).toarray(), dense, rtol=0.05
    )


def test_wide_tables_keep_their_columns():
    table = csr_matrix(([1.0, 1.0], ([0, 0], [3, 400_000])), shape=(1, 500_000))
    assert unpack_table(pack_table(table)).indices.tolist() == [3, 400_000]


@given(tables)
def test_weighted_rows_is_a_matrix_product(dense):
    rows = np.arange(len(dense))[::-2]
    np.testing.assert_allclose(
        weighted_rows(csr_matrix(dense), rows, rows + 1.0), (rows + 1) @ dense[rows], rtol=1e-5
    )


@given(tables, st.integers(0, 4))
def test_heaviest_keeps_each_rows_largest(dense, most):
    kept = heaviest(csr_matrix(dense), most).toarray()
    expected = -np.sort(-dense)
    expected[:, most:] = 0
    np.testing.assert_array_equal(-np.sort(-kept), expected)
    assert ((kept == dense) | (kept == 0)).all()
