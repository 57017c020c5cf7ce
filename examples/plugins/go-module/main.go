// Sitegate is flightgate with one more check.
package main

import "example.com/flightgate/cmd"

func main() { cmd.Main(onCall) }
