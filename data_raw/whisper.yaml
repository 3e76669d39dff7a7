# The Whisper models of the words check: the commit of `openai/whisper-SIZE`, and the SHA-256 of each file.
tiny:
  revision: 169d4a4341b33bc18d8881c4b69c2e104e1cc0af
  sha256:
    config.json: ffdccec4f3211f4c63310f2b7098f309fe70f3952cedc5e4d11e43f5b2379b98
    generation_config.json: a5d5325911f16e74001a72fa13d6e208eee51548f994646de1f4b4cc8b35b512
    model.safetensors: 7ebd0e69e78190ffe1438491fa05cc1f5c1aa3a4c4db3bc1723adbb551ea2395
    tokenizer.json: 27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566
base:
  revision: e37978b90ca9030d5170a5c07aadb050351a65bb
  sha256:
    config.json: a153c53883a6799b6f056b4a8d1a515c9926d03994682ba88a7616618d7da0c1
    generation_config.json: 444b3f636d2fff89dd9ecf549e2a085b61f7ff0fa0246d4628bac6a3b8cc9ba4
    model.safetensors: 07cadb9f25677c8d50df603e66a98fbd842cce45047139baeb16e6219a1e807b
    tokenizer.json: 27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566
small:
  revision: 973afd24965f72e36ca33b3055d56a652f456b4d
  sha256:
    config.json: e6a2b489da1b5aed65a8eb8d1e7466fa867ad5643a8bc138ba708bd56b2875c4
    generation_config.json: 71565b8ef50d0bf7a1193ed4bbed195b94e70c18894d81bba2f1233dcec3ab53
    model.safetensors: 1d7734884874f1a1513ed9aa760a4f8e97aaa02fd6d93a3a85d27b2ae9ca596b
    tokenizer.json: 27fc476bfe7f17299480be2273fc0608e4d5a99aba2ab5dec5374b4482d1a566
