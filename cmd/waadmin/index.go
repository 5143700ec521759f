package main

type indexCommand struct{}
