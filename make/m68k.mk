.PHONY: bench bench-heap fuzz-native

bench: $(VENV) ## compare native code with gcc's, in cycles and bytes (ARGS=--update records)
	$(PY) benchmarks/native/compare.py $(ARGS)

bench-heap: $(VENV) ## measure programs with a heap (ARGS=--update records; ARGS=--routes compares with fixed storage)
	$(PY) -m benchmarks.native.heap $(ARGS)

fuzz-native: $(VENV) ## check the 68000 back end against CPython on 3,000 random programs
	$(PY) -m tests.random_programs.run --aim widths --count 3000
	$(PY) -m tests.random_programs.run --aim edges --count 1000
	$(PY) -m tests.ti92kit.compiler.targets.m68k.stress_heap 0 300
	$(PY) -m tests.ti92kit.compiler.targets.m68k.stress_placement 0 300
	$(PY) -m tests.ti92kit.compiler.targets.m68k.stress_building 0 300
	$(PY) -m tests.ti92kit.compiler.targets.m68k.stress_reading 0 300
