package test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"nine/test/generate"
	"nine/test/harness"
)

func TestGeneratedPrograms(t *testing.T) {
	seeds := 24
	if long() {
		seeds = 360
	}
	forEachRelease(t, func(t *testing.T, toolchain *harness.Toolchain) {
		for seed := range seeds {
			t.Run(fmt.Sprint("seed", seed), func(t *testing.T) {
				t.Parallel()
				random := rand.New(rand.NewPCG(uint64(seed), 9))
				dir := vendored(t)
				// Each system comes round without a flag, and then with one.
				env := target(amd64Systems[seed%len(amd64Systems)], "amd64")
				flag := []string{"-shared=false", "-shared", "-d=maymorestack=p.hook"}[seed/len(amd64Systems)%3]
				lines, err := generate.AMD64Instructions(random, harness.Call{Toolchain: toolchain, Dir: dir, Env: env}, 12000)
				check(t, err)

				call := sourceCall(t, toolchain, dir, generate.Program(random, generate.AMD64, lines)).With(flag)
				call.Env = env
				check(t, call.CompareListed("-S=3"))
				check(t, call.With("-gensymabis").Compare())
			})
		}
	})
}
