add_executable(app main.cu)
