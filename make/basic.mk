.PHONY: bench-basic bench-scaling fuzz-passes

bench-basic: $(VENV) ## compare compiled TI-BASIC with the same programs written directly (ARGS=--update records)
	$(PY) benchmarks/basic/compare.py $(ARGS)

bench-scaling: $(VENV) ## time builds of programs that grow tenfold (ARGS names targets)
	$(PY) benchmarks/basic/scaling.py $(ARGS)

fuzz-passes: $(VENV) ## check the optimiser and the TI-BASIC back end on 1,000 random programs
	$(PY) -m tests.random_programs.run --aim passes --count 1000
	$(PY) -m tests.ti92kit.compiler.stress_sharing 0 300
	$(PY) -m tests.ti92kit.compiler.stress_growth 0 600
