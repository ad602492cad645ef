package main

import (
	"fmt"
	"regexp"
	"runtime/debug"
)

// release is set in a release build, by -ldflags "-X main.release=v1.2.3".
var release string

type versionCmd struct{}

func (*versionCmd) Run() error {
	_, err := fmt.Println("bugbook", ownVersion())
	return err
}

func ownVersion() string {
	if release != "" {
		return release
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

// installablePackage is what go install needs to get this version, or the latest if this is no release.
func installablePackage() string {
	const name = "github.com/bugbook/bugbook/cmd/bugbook@"
	if numbers := regexp.MustCompile(`^v?(\d+\.\d+\.\d+)$`).FindStringSubmatch(ownVersion()); numbers != nil {
		return name + "v" + numbers[1]
	}
	return name + "latest"
}
