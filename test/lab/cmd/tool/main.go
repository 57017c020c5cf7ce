// Command tool prints the path of a program, installing it first if need be:
//
//	go run ./test/lab/cmd/tool PROGRAM [CONDA-FORGE-PACKAGE]...
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"example.com/flightgate/test/lab/tools"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatal("usage: tool PROGRAM [CONDA-FORGE-PACKAGE]...")
	}
	path, err := tools.Find(context.Background(), os.Args[1], os.Args[2:]...)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(path)
}
