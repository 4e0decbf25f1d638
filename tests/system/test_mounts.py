"""The parser of the mount table."""

import random

import pytest

from envdoctor.model.facts import Unknown
from envdoctor.system.files import Files
from envdoctor.system.mounts import mount_of, parse_mounts, read_mounts

ROUNDS = [1500, pytest.param(200_000, marks=pytest.mark.real)]
MOUNTS = rb"""21 1 8:1 / / rw,relatime shared:1 - ext4 /dev/sda1 rw
22 21 8:2 / /mnt/my\040disk rw,noexec - ext4 /dev/sda2 rw
23 21 0:5 / /data/inner rw,noexec - tmpfs tmpfs rw
24 21 0:6 / /data rw master:2 shared:3 - nfs4 server:/data rw
"""


def damaged(content, chance):
    content = bytearray(content[: chance.choice([None, None, chance.randrange(1, len(content))])])
    for _ in range(chance.randint(1, 6)):
        content[chance.randrange(len(content))] = chance.choice(b"\0\xff \\\n-7")
    return bytes(content)


def test_the_mount_of_a_path():
    mounts = parse_mounts(MOUNTS)
    assert "noexec" in mount_of("/mnt/my disk/env", mounts).options
    assert mount_of("/mnt/my diskette", mounts).point == "/"
    assert mount_of("/data/inner/env", mounts).filesystem == "nfs4"  # mounted over the inner one


def test_no_mount_table_is_unknown(tmp_path):
    assert isinstance(read_mounts(Files(str(tmp_path))), Unknown)


@pytest.mark.parametrize("rounds", ROUNDS)
def test_a_damaged_mount_table_never_raises(rounds):
    chance = random.Random(rounds)
    for _ in range(rounds):
        found = mount_of("/data/env", parse_mounts(damaged(MOUNTS, chance)))
        assert found is None or "/data/env/".startswith(found.point)
