# Stops in frames.cu, and prints what nvcc's build and reedcc's must show alike.
set breakpoint pending on
break simulate
break frames.cu:55
break frames.cu:57
break heavier
break frames.cu:26
break frames.cu:19
break frames.cu:60
break frames.cu:45
run
delete 1
print first
print count
step
next
continue
print index
print marks
print factor
continue
step
print body
print twice
print step
next
next
print result
continue
backtrace
print body
print factor
print *marks@3
print weight
print gravity
print visits
up
print first
print count
print index
print body
print tile
print scratch[3]
cuda thread 2
up
print index
cuda thread 0
continue
backtrace
print table.entries[1]
print found
up
print body.id
print table.entries[2]
up
continue
backtrace
print more
print count
print weight
up
print argument
print function.count
up
print add.count
print add.weight
print weight
continue
print vector
print squares
print sum
up
print index
print *out
continue
