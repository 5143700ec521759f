const shared = "shared";
