// Generated from collector/compiled/prefill.py by python -m collector.compile_script
"use strict";
(()=>{var m=new RegExp("(?:%[89a-f][0-9a-f])+","gi"),_=new RegExp("[\\p{C}\\p{Z}]","u"),p=(function(e){try{var n=decodeURIComponent(e)}catch(t){var c=t;return e}return _.test(n)?e:n}),v=new URLSearchParams(location.hash.slice(1));for(r of Array.from(document.querySelectorAll("form [name]")))a=v.get(r.name),a!=null&&(o=r.name==="url",r.value=o?a.replace(m,p):a);var a,o,r;})();
