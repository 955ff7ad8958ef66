import bz2
import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import SenteiError
from storage.formats import text
from storage.formats.text import read_lines

SENTENCE = "髙橋①さんが政府の会議で発言した。"


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    path = tmp_path_factory.mktemp("text") / "文 の例.txt"

    def holding(content):
        path.write_bytes(content)
        return path

    return holding


@pytest.mark.parametrize(
    ("encoding", "sentence"),
    [
        *((name, SENTENCE) for name in ("utf-8", "utf-8-sig", "cp932", "utf-16", "utf-16-le", "utf-16-be")),
        ("cp932", "髙橋①～"),
        ("cp932", "ｿﾆｰが発表した。"),
        ("euc_jp", "地震が起きた。"),
        ("euc_jis_2004", "①番線に電車が着いた。"),
        ("utf-8", "-5度"),
    ],
)
@pytest.mark.parametrize("pack", [bytes, gzip.compress, bz2.compress])
def test_encodings_and_compression_give_the_same_lines(file, encoding, sentence, pack):
    lines = read_lines(file(pack(f"{sentence}\r\n\r\n{sentence}".encode(encoding))))
    assert [(line.number, line.text) for line in lines] == [(1, sentence), (2, ""), (3, sentence)]


@given(st.text(st.characters(codec="utf-8", exclude_categories=["Cc", "Cf"]), min_size=1))
def test_utf8_is_never_misread(file, written):
    assert [line.text for line in read_lines(file(written.encode()))] == [written]


@pytest.mark.parametrize("encoding", ["utf-8", "cp932", "euc_jp"])
def test_a_broken_line_spoils_no_other(file, encoding):
    good = "政府は予算案を決めた。\n".encode(encoding)
    lines = list(read_lines(file(good * 3 + b"\x81\x20\xff\n" + good * 9)))
    assert [line.number for line in lines if line.error] == [4]
    assert {line.text for line in lines if not line.error} == {"政府は予算案を決めた。"}


def test_a_file_longer_than_the_sample_is_read_to_its_end(file):
    lines = list(read_lines(file(f"{SENTENCE}\n".encode("cp932") * 10_000)))
    assert len(lines) == 10_000
    assert {line.text for line in lines} == {SENTENCE}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (gzip.compress(SENTENCE.encode() * 50)[:-12], "cut short"),
        (b"BZh91AY&SYnonsense", "damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1" + bytes(range(256)), "not a text file"),
        (b"a" * (text.MAX_ROW_LENGTH + 1), "longer than 10,000,000"),
    ],
    ids=["gzip", "bzip2", "image", "long line"],
)
def test_an_unreadable_file_is_named_with_the_cause(file, content, cause):
    with pytest.raises(SenteiError, match=f"文 の例.txt: .*{cause}"):
        list(read_lines(file(content)))


def test_an_archive_that_expands_too_far_is_refused(file):
    with pytest.raises(SenteiError, match="expands to more than 500 times"):
        list(read_lines(file(bz2.compress(b"a" * 5_000_000))))
