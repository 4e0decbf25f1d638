# Names that NumPy has removed. NumPy computes its namespace at run time, so its source does not
# show which names it has. modules.yaml has the format.
numpy.alen: {from: numpy, since: "1.23"}
numpy.asscalar: {from: numpy, since: "1.23"}
numpy.bool: {from: numpy, since: "1.24", until: "2.0", successor: bool}
numpy.complex: {from: numpy, since: "1.24", successor: complex}
numpy.float: {from: numpy, since: "1.24", successor: float}
numpy.int: {from: numpy, since: "1.24", successor: int}
numpy.long: {from: numpy, since: "1.24", until: "2.0", successor: int}
numpy.MachAr: {from: numpy, since: "1.24"}
numpy.object: {from: numpy, since: "1.24", successor: object}
numpy.str: {from: numpy, since: "1.24", successor: str}
numpy.typeDict: {from: numpy, since: "1.24"}
numpy.unicode: {from: numpy, since: "1.24"}
numpy.warnings: {from: numpy, since: "1.24"}
numpy.add_docstring: {from: numpy, since: "2.0"}
numpy.add_newdoc: {from: numpy, since: "2.0"}
numpy.alltrue: {from: numpy, since: "2.0", successor: numpy.all}
numpy.asfarray: {from: numpy, since: "2.0"}
numpy.AxisError: {from: numpy, since: "2.0"}
numpy.bool8: {from: numpy, since: "2.0", successor: numpy.bool_}
numpy.byte_bounds: {from: numpy, since: "2.0"}
numpy.bytes0: {from: numpy, since: "2.0"}
numpy.cast: {from: numpy, since: "2.0"}
numpy.cfloat: {from: numpy, since: "2.0"}
numpy.clongfloat: {from: numpy, since: "2.0"}
numpy.complex_: {from: numpy, since: "2.0", successor: numpy.complex128}
numpy.ComplexWarning: {from: numpy, since: "2.0", successor: numpy.exceptions.ComplexWarning}
numpy.cumproduct: {from: numpy, since: "2.0", successor: numpy.cumprod}
numpy.DataSource: {from: numpy, since: "2.0"}
numpy.deprecate: {from: numpy, since: "2.0"}
numpy.deprecate_with_doc: {from: numpy, since: "2.0"}
numpy.find_common_type: {from: numpy, since: "2.0"}
numpy.float_: {from: numpy, since: "2.0", successor: numpy.float64}
numpy.Inf: {from: numpy, since: "2.0", successor: numpy.inf}
numpy.Infinity: {from: numpy, since: "2.0", successor: numpy.inf}
numpy.infty: {from: numpy, since: "2.0", successor: numpy.inf}
numpy.int0: {from: numpy, since: "2.0"}
numpy.issctype: {from: numpy, since: "2.0"}
numpy.issubclass_: {from: numpy, since: "2.0"}
numpy.issubsctype: {from: numpy, since: "2.0"}
numpy.longcomplex: {from: numpy, since: "2.0"}
numpy.longfloat: {from: numpy, since: "2.0"}
numpy.mat: {from: numpy, since: "2.0"}
numpy.math: {from: numpy, since: "2.0"}
numpy.maximum_sctype: {from: numpy, since: "2.0"}
numpy.ModuleDeprecationWarning: {from: numpy, since: "2.0"}
numpy.msort: {from: numpy, since: "2.0"}
numpy.NaN: {from: numpy, since: "2.0", successor: numpy.nan}
numpy.NAN: {from: numpy, since: "2.0", successor: numpy.nan}
numpy.nbytes: {from: numpy, since: "2.0"}
numpy.NINF: {from: numpy, since: "2.0"}
numpy.NZERO: {from: numpy, since: "2.0"}
numpy.obj2sctype: {from: numpy, since: "2.0"}
numpy.object0: {from: numpy, since: "2.0"}
numpy.PINF: {from: numpy, since: "2.0", successor: numpy.inf}
numpy.product: {from: numpy, since: "2.0", successor: numpy.prod}
numpy.PZERO: {from: numpy, since: "2.0"}
numpy.RankWarning: {from: numpy, since: "2.0"}
numpy.recfromcsv: {from: numpy, since: "2.0"}
numpy.recfromtxt: {from: numpy, since: "2.0"}
numpy.round_: {from: numpy, since: "2.0", successor: numpy.round}
numpy.safe_eval: {from: numpy, since: "2.0"}
numpy.sctype2char: {from: numpy, since: "2.0"}
numpy.sctypes: {from: numpy, since: "2.0"}
numpy.set_string_function: {from: numpy, since: "2.0"}
numpy.singlecomplex: {from: numpy, since: "2.0"}
numpy.sometrue: {from: numpy, since: "2.0", successor: numpy.any}
numpy.str0: {from: numpy, since: "2.0"}
numpy.string_: {from: numpy, since: "2.0", successor: numpy.bytes_}
numpy.TooHardError: {from: numpy, since: "2.0"}
numpy.uint0: {from: numpy, since: "2.0"}
numpy.unicode_: {from: numpy, since: "2.0", successor: numpy.str_}
numpy.VisibleDeprecationWarning: {from: numpy, since: "2.0", successor: numpy.exceptions.VisibleDeprecationWarning}
numpy.void0: {from: numpy, since: "2.0"}
numpy.compat: {from: numpy, since: "2.3", errors: [module]}
numpy.in1d: {from: numpy, since: "2.4"}
numpy.trapz: {from: numpy, since: "2.4"}
numpy.chararray: {from: numpy, since: "2.5"}
numpy.row_stack: {from: numpy, since: "2.5"}
