# A front for CMake. tools/setup installs what each target needs.

BUILD ?= build
CMAKE_FLAGS ?=
export NINE := $(abspath $(BUILD))/bin/nine
export PATH := $(CURDIR)/.tools/go/bin:$(PATH)

.PHONY: nine configure demo test bench lint format clean

nine: configure
	cmake --build $(BUILD) --target nine

configure:
	@tools/setup build
	cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING $(CMAKE_FLAGS)

demo: nine
	GOARCH=amd64 go build -toolexec="'$(NINE)'" -o $(BUILD)/sum ./examples/sum
	$(BUILD)/sum

test: nine
	cmake --build $(BUILD) --target unit_tests
	$(BUILD)/bin/unit_tests --gtest_brief=1
	go test -count=1 -timeout 60m ./...

bench: nine
	@tools/setup bench
	go run ./bench

CXX_FILES = $(shell find cmd src tools -name '*.cc' -o -name '*.h')
GO_FOLDERS = bench examples test tools

lint: nine
	@tools/setup lint
	@clang-format-22 --dry-run -Werror $(CXX_FILES)
	run-clang-tidy-22 -p $(BUILD) -quiet -extra-arg=-Wno-ignored-optimization-argument
	! gofmt -l $(GO_FOLDERS) | grep .
	go vet ./...

format:
	@tools/setup lint
	@clang-format-22 -i $(CXX_FILES)
	gofmt -w $(GO_FOLDERS)

clean:
	rm -rf $(BUILD)
