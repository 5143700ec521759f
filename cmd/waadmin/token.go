package main

type tokenCommand struct {
	Create tokenCreateCommand `cmd:"" help:"Make a token for an account, and print it."`
}

type tokenCreateCommand struct {
	Name string `arg:"" help:"The account's name."`
}
