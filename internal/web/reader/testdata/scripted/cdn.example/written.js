say("written", "run");
