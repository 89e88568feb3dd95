"""The parts of lab/bench.py."""
