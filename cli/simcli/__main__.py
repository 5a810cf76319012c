"""`python -m simcli` is `simulate`."""

import sys

from simcli.main import main

sys.exit(main())
