"""The seconds that the paper on WPNet reports for an epoch's triplets (section 3.1.1), on its own machine."""

import sys

SECONDS = {"0 8192": 9.07, "1 8192": 35.132}

for line in sys.stdin:
    print(SECONDS[line.strip()], line.split()[1])
