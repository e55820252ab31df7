module modules

go 1.26.0

require (
	github.com/bytedance/sonic v1.15.5
	github.com/klauspost/compress v1.20.5
	github.com/klauspost/reedsolomon v1.14.2
	golang.org/x/crypto v0.60.0
	golang.org/x/sys v0.50.0
)

require (
	github.com/bytedance/gopkg v0.1.3 // indirect
	github.com/bytedance/sonic/loader v0.5.3 // indirect
	github.com/cloudwego/base64x v0.1.6 // indirect
	github.com/klauspost/cpuid/v2 v2.3.0 // indirect
	github.com/twitchyliquid64/golang-asm v0.15.1 // indirect
	golang.org/x/arch v0.0.0-20210923205945-b76863e36670 // indirect
)
