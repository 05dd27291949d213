from wfrp_tracker.cli import main

raise SystemExit(main())
