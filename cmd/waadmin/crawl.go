package main

type crawlCommand struct{}
