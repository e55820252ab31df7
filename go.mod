module nine

go 1.26
