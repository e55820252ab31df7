// Extract regenerates the committed tables of facts that nine takes from other projects.
//
//	extract amd64 X86.json       instruction forms, from llvm-tblgen --dump-json
//	extract builtins GOROOT      the runtime symbols that Go objects name by number
//
// The table goes to standard output. docs/architecture.md has the full commands.
package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
)

var tables = map[string]func(out io.Writer, input string) error{
	"amd64":    writeAMD64Forms,
	"builtins": writeBuiltins,
}

func main() {
	if len(os.Args) != 3 || tables[os.Args[1]] == nil {
		fmt.Fprintln(os.Stderr, "usage: extract amd64 X86.json | builtins GOROOT")
		os.Exit(2)
	}
	out := bufio.NewWriter(os.Stdout)
	err := tables[os.Args[1]](out, os.Args[2])
	if err == nil {
		err = out.Flush()
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "extract:", err)
		os.Exit(1)
	}
}
