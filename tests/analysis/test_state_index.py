from hypothesis import given, strategies as st
from librt.vecs import vec
from mypy_extensions import i64

from stymie.analysis.state_index import StateIndex

# The hash keeps 60 bits, so 0 and 2**60 collide.
VALUES = st.sampled_from([0, 1, -1, 2**60])


@given(st.lists(st.tuples(st.tuples(VALUES, VALUES), st.tuples(VALUES, VALUES, VALUES))))
def test_it_numbers_states_as_a_dictionary_would(entries):
    index, numbers = StateIndex(), {}
    for state, tag in entries * 2:
        expected = numbers.setdefault((state, tag), len(numbers))
        assert index.number(vec[i64](state), tag) == expected
    assert len(index) == len(numbers)


def test_it_keeps_its_own_copy_of_a_state():
    index, state = StateIndex(), vec[i64]([1, 2])
    index.number(state, (0, 0, 0))
    state[0] = 5
    assert index.number(state, (0, 0, 0)) == 1
    assert index.number(vec[i64]([1, 2]), (0, 0, 0)) == 0


def test_numbers_outlast_its_growing():
    index = StateIndex()
    for _ in range(2):
        assert [index.number(vec[i64]([n]), (0, 0, 0)) for n in range(2000)] == [*range(2000)]
