// Bench times nine beside Go's assembler, as whole processes, and prints a table for docs/benchmark.md.
package main

import (
	"bytes"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"nine/test/harness"
)

var (
	rounds = flag.Int("rounds", 15, "runs of each command; the median counts")
	only   = flag.String("run", "", "time only the workloads that match this `pattern`")
	keep   = flag.String("keep", "", "make the inputs in this `folder` and leave them there")
)

// A workload is one row of the table: calls whose times are added up.
type workload struct {
	name     string
	calls    []harness.Call
	toolexec bool
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	dir := *keep
	if dir == "" {
		dir = must(os.MkdirTemp("", "nine-bench-"))
		defer os.RemoveAll(dir)
	}
	toolchain := must(harness.Installed())
	fmt.Printf("%s, median of %d runs\n\n", toolchain.Version, *rounds)
	fmt.Println("| workload | Go | nine | speed-up | Go's memory | nine's |\n|---|--:|--:|--:|--:|--:|")
	wanted := regexp.MustCompile(*only)
	for _, each := range workloads(toolchain, dir) {
		if wanted.MatchString(each.name) {
			each.report(dir)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func (w workload) report(dir string) {
	var times [2]time.Duration
	var memory [2]int
	for _, call := range w.calls {
		outputs := [2]string{filepath.Join(dir, "go.o"), filepath.Join(dir, "nine.o")}
		commands := [2]func() *exec.Cmd{
			func() *exec.Cmd { return call.GoCommand(outputs[0]) },
			func() *exec.Cmd { return w.nineCommand(call, outputs[1]) },
		}
		var samples [2][]time.Duration
		for range *rounds {
			for side, command := range commands {
				_ = os.Remove(outputs[side]) // As in a build, where the output is new.
				samples[side] = append(samples[side], timed(command()))
			}
		}
		for side, command := range commands {
			slices.Sort(samples[side])
			times[side] += samples[side][*rounds/2]
			memory[side] = max(memory[side], peakKilobytes(command(), filepath.Join(dir, "memory")))
		}
		if !bytes.Equal(must(os.ReadFile(outputs[0])), must(os.ReadFile(outputs[1]))) {
			log.Fatalf("%v\nthe outputs differ", call)
		}
	}
	milliseconds := func(d time.Duration) float64 { return d.Seconds() * 1000 }
	fmt.Printf("| %s | %.1f ms | %.1f ms | %.1fx | %.0f MB | %.0f MB |\n", w.name, milliseconds(times[0]), milliseconds(times[1]),
		float64(times[0])/float64(times[1]), float64(memory[0])/1024, float64(memory[1])/1024)
}

func (w workload) nineCommand(call harness.Call, output string) *exec.Cmd {
	command := call.NineCommand(output)
	if w.toolexec {
		command.Args[1] = call.Toolchain.Assembler
	}
	return command
}

func timed(command *exec.Cmd) time.Duration {
	start := time.Now()
	if err := command.Run(); err != nil {
		log.Fatalf("%v: %v", command, err)
	}
	return time.Since(start)
}

// A child of this process would report this process's memory if that is more, so GNU time starts it.
func peakKilobytes(command *exec.Cmd, report string) int {
	command.Path = must(exec.LookPath("time"))
	command.Args = slices.Concat([]string{"time", "-f", "%M", "-o", report}, command.Args)
	timed(command)
	return must(strconv.Atoi(strings.TrimSpace(string(must(os.ReadFile(report))))))
}
