"""`python -m demine`."""

from demine.cli import main

if __name__ == "__main__":
    main()
