// Command image is what `make image` runs: image ARCHIVE VERSION BINARY...
package main

import (
	"fmt"
	"io"
	"os"

	"example.com/flightgate/internal/atomicfile"
	"example.com/flightgate/tools/image"
)

func main() {
	if len(os.Args) < 4 {
		fmt.Fprintln(os.Stderr, "usage: image ARCHIVE VERSION BINARY...")
		os.Exit(2)
	}
	var digest string
	err := atomicfile.Write(os.Args[1], 0o666, func(w io.Writer) (err error) {
		digest, err = image.Write(w, os.Args[2], os.Args[3:]...)
		return err
	})
	if err != nil {
		fmt.Fprintln(os.Stderr, "image:", err)
		os.Exit(1)
	}
	fmt.Println(os.Args[1], digest)
}
