.PHONY: random-scripts random-programs random-hazards random-mutants random-stops random-stops-tiemu

random-scripts: $(VENV) ## compare 10,000 random scripts with CPython on every target (ARGS="--first N" for others)
	$(PY) -m tests.random_programs.run --aim scripts --count 10000 $(ARGS)

random-programs: $(VENV) ## the same for 3,000 annotated programs
	$(PY) -m tests.random_programs.run --aim values --count 3000 $(ARGS)

random-hazards: $(VENV) ## the same for 500 programs that share and replace objects freely
	$(PY) -m tests.random_programs.run --aim hazards --count 500 $(ARGS)

random-mutants: $(VENV) ## the same for 3,000 benchmarks, each with a few random changes
	$(PY) -m tests.random_programs.run --aim mutants --count 3000 $(ARGS)

random-stops: $(VENV) ## check that 1,000 programs with one bug each, built with no flags, stop where CPython does
	$(PY) -m tests.random_programs.run --aim stops --count 1000 $(ARGS)

random-stops-tiemu: $(VENV) ## the same for 100 of them in one TiEmu, which must stay sound
	$(PY) -m tests.random_programs.in_tiemu --count 100 $(ARGS)
