package main

//go:noescape
func sum(numbers []uint64) uint64
