// Command enginegen compiles cmd/engine to templates/search/engine.wasm.gz, which is committed
// because `go install` runs no generators. The unzipped bytes are the same on every system.
//
//	go generate ./...                      write the file
//	go run ./internal/enginegen -check     fail if it is out of date
package main

//go:generate go run .

import (
	"bytes"
	"compress/gzip"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const (
	toolchain  = "go1.26.8" // another compiler gives other bytes
	enginePath = "templates/search/engine.wasm.gz"
)

func main() {
	check := flag.Bool("check", false, "write nothing, and fail if the file is out of date")
	flag.Parse()
	if err := generate(*check); err != nil {
		fmt.Fprintln(os.Stderr, "enginegen:", err)
		os.Exit(1)
	}
}

func generate(check bool) error {
	goMod, err := goCommand("env", "GOMOD").Output()
	if err != nil {
		return err
	}
	root := filepath.Dir(strings.TrimSpace(string(goMod)))
	engine, err := compile(root)
	if err != nil {
		return err
	}
	path := filepath.Join(root, enginePath)
	if current, err := unzipFile(path); err == nil && bytes.Equal(current, engine) {
		return nil
	}
	if check {
		return errors.New(enginePath + " is out of date; run go generate ./... and commit it")
	}
	zipped, err := zip(engine)
	if err != nil {
		return err
	}
	return os.WriteFile(path, zipped, 0o666)
}

// goCommand runs the pinned go for wasm, without the user's settings that would change its output.
func goCommand(args ...string) *exec.Cmd {
	cmd := exec.Command("go", args...)
	cmd.Env = append(os.Environ(), "GOTOOLCHAIN="+toolchain, "GOOS=wasip1", "GOARCH=wasm",
		"CGO_ENABLED=0", "GOFLAGS=-mod=readonly", "GOWORK=off", "GOEXPERIMENT=", "GOWASM=", "GOFIPS140=off")
	cmd.Stderr = os.Stderr
	return cmd
}

func compile(root string) ([]byte, error) {
	dir, err := os.MkdirTemp("", "enginegen")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(dir)
	out := filepath.Join(dir, "engine.wasm")
	build := goCommand("build", "-C", root, "-buildmode=c-shared", "-trimpath", "-buildvcs=false", "-ldflags=-s -w -buildid=",
		"-gcflags=all=-l", // inlining everything adds a sixth to the download, so only a query's inner loops have it
		"-gcflags=./internal/search=", "-gcflags=./internal/shard=", "-gcflags=./internal/wire=", "-gcflags=./internal/wildcard=",
		"-o", out, "./cmd/engine")
	if err := build.Run(); err != nil {
		return nil, fmt.Errorf("compiling cmd/engine: %w", err)
	}
	module, err := os.ReadFile(out)
	if err != nil {
		return nil, err
	}
	return shrink(module)
}

func zip(data []byte) ([]byte, error) {
	var out bytes.Buffer
	zipper, _ := gzip.NewWriterLevel(&out, gzip.BestCompression) // fails only for a bad level
	_, err := zipper.Write(data)
	err = errors.Join(err, zipper.Close())
	return out.Bytes(), err
}

func unzipFile(path string) ([]byte, error) {
	zipped, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	unzipper, err := gzip.NewReader(bytes.NewReader(zipped))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(unzipper)
}
