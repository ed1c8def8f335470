rastrum_test(memory rastrum_rtl)
