# From the root of the checkout: conda env create -f environment.yml
# The packages (jupyterlab, papermill, nbdev, torch, transformers, datasets, matplotlib, seaborn
# and the rest) come from pyproject.toml.
name: locco_nb
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.14
  - quarto
  - pip
  - pip:
      - -e .[dev]
