from tests.samples.making import make

print(make())
