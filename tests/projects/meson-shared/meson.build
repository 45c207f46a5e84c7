project('squares', 'cuda', 'cpp', default_options: ['warning_level=2', 'buildtype=release'])

add_project_arguments('-arch=sm_80', language: 'cuda')
runtime = dependency('cuda', version: '>=12')
squares = shared_library('squares', 'squares.cu', dependencies: runtime)
executable('app', 'main.cpp', link_with: squares)
