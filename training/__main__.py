"""Rebuild py_src/extraction/weights.py from labelled pages, or measure it by cross-validation."""

import argparse
from contextlib import closing
from pathlib import Path

from tools.bundle import SOURCE_DIRECTORY
from training.corpus import read_samples
from training.crossval import cross_validate
from training.examples import read_examples, write_labelled_pages
from training.fit import fit_weights
from training.replayer import Replayer
from training.snapshots import take_snapshots
from training.weights_file import WEIGHTS_MODULE, write_weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a directory of data sets with truth.json.gz")
    parser.add_argument("--cross-validate", action="store_true", help="score, and write no weights")
    parser.add_argument("--notes", type=Path, help="write each held-out note to this directory")
    args = parser.parse_args()
    samples = read_samples(args.corpus)
    snapshot_directory = take_snapshots(samples)
    with closing(Replayer()) as replayer:
        examples = read_examples(
            write_labelled_pages(samples, snapshot_directory, replayer), replayer
        )
        if args.cross_validate:
            cross_validate(replayer, examples, args.notes)
        else:
            write_weights(fit_weights(replayer, examples), SOURCE_DIRECTORY / WEIGHTS_MODULE)


if __name__ == "__main__":
    main()
