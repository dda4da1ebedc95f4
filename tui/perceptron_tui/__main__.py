"""`python -m perceptron_tui` is the `perceptron` command."""

from perceptron_tui.cli.main import main

raise SystemExit(main())
