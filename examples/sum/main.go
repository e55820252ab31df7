// Sum adds numbers with a function written in assembly.
package main

import "fmt"

func main() {
	numbers := make([]uint64, 100)
	for i := range numbers {
		numbers[i] = uint64(i + 1)
	}
	fmt.Println("1 + 2 + ... + 100 =", sum(numbers))
}
