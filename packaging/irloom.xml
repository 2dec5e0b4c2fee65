<?xml version="1.0" encoding="UTF-8"?>
<!-- shared-mime-info has no type for either. -->
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-llvm">
    <comment>LLVM IR</comment>
    <sub-class-of type="text/plain"/>
    <magic>
      <match type="string" offset="0" value="; ModuleID = "/>
    </magic>
    <glob pattern="*.ll"/>
  </mime-type>
  <mime-type type="application/x-llvm-bitcode">
    <comment>LLVM bitcode</comment>
    <magic>
      <match type="big32" offset="0" value="0x4243c0de"/>
      <match type="little32" offset="0" value="0x0b17c0de"/>
    </magic>
    <glob pattern="*.bc"/>
  </mime-type>
</mime-info>
