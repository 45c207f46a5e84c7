# Builds the programs of the GPU tier into the current folder. scripts/gpu-bundle runs this.
here := $(dir $(lastword $(MAKEFILE_LIST)))
ARCH ?= sm_90
export REEDCC ?= reedcc
export NVCC ?= nvcc
# A triple for reedcc's side of the results. Only Linux programs can be mixed with nvcc's.
TARGET ?=

flags := -arch=$(ARCH) -std=c++17 --extended-lambda -static-global-template-stub=false
reedcc := "$$REEDCC" $(flags) $(if $(TARGET),--target=$(TARGET))
nvcc := "$$NVCC" $(flags)
exe := $(if $(findstring mingw,$(TARGET))$(findstring windows,$(TARGET)),.exe)
# reedcc's programs are made anew each time, since any of its parts may have changed.
reedcc_parts := always
nvcc_parts :=

results := $(basename $(notdir $(wildcard $(here)results/*.cu)))
programs := $(results:%=results-%-nvcc) $(results:%=results-%-reedcc$(exe)) changed-reedcc$(exe)
ifeq ($(TARGET),)
programs += $(foreach form,object archive rdc rdc-archive, \
              mixing-$(form)-nvcc-into-reedcc mixing-$(form)-reedcc-into-nvcc) \
            mixing-rdc-nvcc-into-nvcc nvrtc-host nvrtc.cubin
endif

.PHONY: all always
.DELETE_ON_ERROR:
.SECONDARY:
all: $(programs)
	printf '%s\n' $^ >programs.txt

results-%-nvcc: $(here)results/%.cu $(here)results/harness.cuh
	$(nvcc) $< -o $@
results-%-reedcc$(exe): $(here)results/%.cu always
	$(reedcc) $< -o $@

# Rounds one operation another way. The suite must notice.
changed.cu: $(here)results/arithmetic.cu
	sed 's/__fmul_rn(a, b) + c/__fmul_rz(a, b) + c/' $< >$@
changed-reedcc$(exe): changed.cu always
	$(reedcc) -I$(here)results $< -o $@

mixing_headers := $(wildcard $(here)mixing/*.cuh)

define objects
%-$(1).o: $(here)mixing/%.cu $(mixing_headers) $($(1)_parts)
	$$($(1)) -c $$< -o $$@
%-$(1).rdc.o: $(here)mixing/%.cu $(mixing_headers) $($(1)_parts)
	$$($(1)) -dc $$< -o $$@
lib%-$(1).a: %-$(1).o
	$$($(1)) -lib $$< -o $$@
lib%-$(1).rdc.a: %-$(1).rdc.o
	$$($(1)) -lib $$< -o $$@
endef

# The first compiler builds the library. The second builds the caller, and links.
define mixtures
mixing-object-$(1)-into-$(2): caller-$(2).o library-$(1).o
	$$($(2)) $$^ -o $$@
mixing-archive-$(1)-into-$(2): caller-$(2).o liblibrary-$(1).a
	$$($(2)) $$^ -o $$@
mixing-rdc-$(1)-into-$(2): caller-$(2).rdc.o library-$(1).rdc.o
	$$($(2)) -rdc=true $$^ -o $$@
mixing-rdc-archive-$(1)-into-$(2): caller-$(2).rdc.o liblibrary-$(1).rdc.a
	$$($(2)) -rdc=true $$^ -o $$@
endef

$(eval $(call objects,nvcc))
$(eval $(call objects,reedcc))
$(eval $(call mixtures,nvcc,reedcc))
$(eval $(call mixtures,reedcc,nvcc))
$(eval $(call mixtures,nvcc,nvcc))

nvrtc-compile: $(here)mixing/nvrtc_compile.cpp
	$(reedcc) $< -lnvrtc -o $@
nvrtc.cubin: $(here)mixing/nvrtc_kernel.cu nvrtc-compile $(mixing_headers)
	./nvrtc-compile $< $@ -arch=$(ARCH) -I$(here)mixing
nvrtc-host: $(here)mixing/nvrtc_host.cu always
	$(reedcc) $< -lcuda -o $@
