import sys

from clean_web_clipper.cli import main

sys.exit(main())
