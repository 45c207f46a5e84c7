; Under -dlto, the saved modules are linked into this one.
!reedcc.unit = !{}
