// Package modules pins real modules with assembly, which the tests and the benchmark read.
package modules

import (
	_ "github.com/bytedance/sonic"
	_ "github.com/klauspost/compress/s2"
	_ "github.com/klauspost/reedsolomon"
	_ "golang.org/x/crypto/argon2"
	_ "golang.org/x/sys/cpu"
)
